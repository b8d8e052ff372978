//! The files that commands write.

use std::path::{Path, PathBuf};

use palpable::headless::write_atomically;

use crate::failure::Failure;

/// Refuses, before any work is done, an output that is one of the inputs or has no folder to go in.
pub(crate) fn must_spare(output: &Path, inputs: &[&PathBuf]) -> Result<(), Failure> {
    let is_same = |input: &&PathBuf| {
        output.canonicalize().is_ok_and(|output| input.canonicalize().is_ok_and(|input| input == output))
    };
    if let Some(at) = inputs.iter().position(is_same) {
        let what = if at == 0 { "the board" } else { "the labels table" };
        return Err(Failure::in_file(
            output,
            format_args!("is {what} itself, which would be lost; write to another file"),
        ));
    }
    let folder = output.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir());
    folder.map_or(Ok(()), |folder| {
        Err(Failure::in_file(
            output,
            format_args!("cannot be written: there is no folder {}", folder.display()),
        ))
    })
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    write_atomically(path, bytes)
        .map_err(|error| Failure::in_file(path, format_args!("cannot be written: {error}")))
}
