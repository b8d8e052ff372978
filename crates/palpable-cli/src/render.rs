//! `palpable render`.

use std::path::PathBuf;

use clap::Args;
use palpable::runtime::Offer;
use palpable::scene::Frame;
use palpable::svg::{Import, export};
use palpable::{Camera, Scene};
use palpable_files::{Output, OutputKind};

use crate::board::{BoardOptions, linked_images, scene};
use crate::failure::Failure;
use crate::presenter::{mount, natural_viewport, offer};

/// An editor that saves the export again lays out its root differently, and that work is kept.
const EXPORTED_SVG: OutputKind = OutputKind {
    name: "an SVG file that Palpable exported",
    recognises: |head| {
        let first = head.lines().next().unwrap_or_default();
        first.starts_with("<svg ") && first.ends_with(r#" data-palpable="1">"#)
    },
};

#[derive(Debug, Args)]
pub(crate) struct Render {
    /// An SVG file
    board: PathBuf,
    /// The file to write, ending in .png or .svg
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Who draws a PNG: vello-cpu, vello or egui. It never falls back to another
    #[arg(long, value_name = "P", default_value = "vello-cpu")]
    presenter: String,
    /// Pixels of a PNG to each of the board's
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0)]
    scale: f64,
    #[command(flatten)]
    options: BoardOptions,
}

impl Render {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let offer = offer(&self.presenter, &[])?;
        let extension = self.output.extension().unwrap_or_default().to_ascii_lowercase();
        if extension != "png" && extension != "svg" {
            return Err(Failure::in_file(&self.output, "must end in .png or .svg"));
        }
        if !(self.scale > 0.0 && self.scale.is_finite()) {
            return Err(Failure::input("--scale must be above 0"));
        }
        let kind = if extension == "svg" { EXPORTED_SVG } else { OutputKind::PNG };
        let output = Output::new(&self.output, kind, &self.options.inputs(Some(&self.board)))?;
        let board = self.options.open_picture(&self.board)?;
        output.must_spare(&linked_images(&board))?;
        let camera = Camera::new(natural_viewport(board.bounds().size(), self.scale));
        let title = board.title().to_owned();
        let scene = scene(board, &self.board)?;
        let bytes = if extension == "svg" {
            self.svg(scene, camera, &title)?
        } else {
            self.png(&offer, &scene, camera)?
        };
        Ok(output.write(&bytes)?)
    }

    /// Text and pictures can take more room in an export than in their source, so it is tried before it is kept.
    fn svg(&self, scene: Scene<String>, camera: Camera, title: &str) -> Result<Vec<u8>, Failure> {
        let bytes = export(&scene, &camera, title).into_bytes();
        // A large board is not held twice.
        drop(scene);
        match Import::default().read(&bytes) {
            Ok(_) => Ok(bytes),
            Err(error) => Err(Failure::in_file(
                &self.output,
                format_args!("is not written, since it could not be read again: it {error}"),
            )),
        }
    }

    fn png(&self, offer: &Offer, scene: &Scene<String>, camera: Camera) -> Result<Vec<u8>, Failure> {
        if camera.viewport().is_empty() {
            return Err(Failure::in_file(&self.board, "would be under one pixel wide or high at this scale"));
        }
        if camera.viewport().scale_factor < self.scale {
            let [width, height] = camera.viewport().pixels();
            log::warn!("the picture is scaled down to {width} x {height}, the largest that can be drawn");
        }
        let mut presenter = mount(offer, camera.viewport())?;
        let image = presenter
            .present(&Frame::new(scene.tree(), camera))
            .and_then(|()| pollster::block_on(presenter.pixels()));
        let image =
            image.map_err(|cause| Failure::cannot(format_args!("{} failed: {cause}", self.presenter)))?;
        for approximation in presenter.approximations().iter() {
            log::warn!("on {}, {approximation}", self.presenter);
        }
        Ok(image.to_png())
    }
}
