//! Gives a terminal back to a Windows game that was built to open none.

#[cfg(windows)]
pub(crate) use self::windows::TypingConsole;

/// Lets a Windows game print to the terminal that started it. Elsewhere it does nothing.
///
/// Windows opens a console beside every program that is double-clicked, unless `main.rs` starts with the
/// attribute below. But a program with that attribute has no console even when a terminal starts it, and what
/// it prints is lost. [`run`](crate::run) and [`start`](crate::start) call this function, so only a program
/// that prints before them needs to.
///
/// ```
/// #![windows_subsystem = "windows"]
///
/// palpable::attach_console();
/// println!("Shuffling the deck");
/// ```
///
/// Input and output that were redirected stay so. A second call does nothing.
pub fn attach_console() {
    #[cfg(windows)]
    windows::attach();
}

#[cfg(windows)]
mod windows {
    use std::fs::File;
    use std::io::{self, Read};
    use std::os::windows::io::{AsHandle, AsRawHandle};
    use std::os::windows::process::CommandExt;
    use std::process::{Command, Stdio};
    use std::sync::OnceLock;

    use filedescriptor::{FileDescriptor, StdioDescriptor};
    use winsafe::{AttachConsole, FreeConsole, PidParent, co};

    /// The files and pipes that the game was started with. A stream that has none belongs to the console.
    struct Redirections {
        input: Option<File>,
        output: Option<File>,
        errors: Option<File>,
    }

    enum Program {
        /// It has had a console from the start, and its shell waits for it to end.
        Console,
        /// It was built with `windows_subsystem = "windows"`.
        Windowed(Redirections),
    }

    static PROGRAM: OnceLock<Program> = OnceLock::new();

    pub(super) fn attach() {
        PROGRAM.get_or_init(attach_to_parent);
    }

    fn attach_to_parent() -> Program {
        // Attaching can replace all three streams, even those that the shell has redirected.
        let input = duplicate(io::stdin());
        let output = duplicate(io::stdout());
        let errors = duplicate(io::stderr());
        let attached = AttachConsole(PidParent::Parent);
        if attached == Err(co::ERROR::ACCESS_DENIED) {
            return Program::Console;
        }
        // A console's handle is known for one only once the console is attached. `is_terminal` would
        // also count Git Bash's pipes, which must be kept.
        let is_redirected = |stream: &File| winapi_util::console::mode(stream).is_err();
        let redirections = Redirections {
            input: input.filter(is_redirected),
            output: output.filter(is_redirected),
            errors: errors.filter(is_redirected),
        };
        if attached.is_ok()
            && let Err(error) = redirections.connect()
        {
            log::warn!("cannot use the terminal: {error}");
        }
        Program::Windowed(redirections)
    }

    /// A console window in which a person types to a headless game. Dropping it goes back to the shell's.
    ///
    /// A shell does not wait for a windowed program. In one console, the two would take turns at the keyboard.
    pub(crate) struct TypingConsole(&'static Redirections);

    impl TypingConsole {
        /// Opens one, unless the game has a console of its own or reads a file or pipe.
        pub(crate) fn open() -> Option<Self> {
            let Program::Windowed(redirections) = PROGRAM.get_or_init(attach_to_parent) else {
                return None;
            };
            if redirections.input.is_some() {
                return None;
            }
            if let Err(error) = move_to_new_console().and_then(|()| redirections.connect()) {
                log::warn!("cannot open a console to type in: {error}");
            }
            Some(Self(redirections))
        }
    }

    impl Drop for TypingConsole {
        // The window closes with the game, so an error that ends the game could not be read there.
        fn drop(&mut self) {
            _ = FreeConsole();
            if AttachConsole(PidParent::Parent).is_ok() {
                _ = self.0.connect();
            }
        }
    }

    /// Does the work of `AllocConsole`, which `winsafe` lacks: a shell opens the console, and leaves it to the game.
    fn move_to_new_console() -> io::Result<()> {
        let mut shell = Command::new("cmd.exe")
            .arg("/d")
            .creation_flags(co::CREATE::NEW_CONSOLE.raw())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        // The console is there by the time the shell prints its prompt.
        shell.stdout.as_mut().expect("the output is piped").read_exact(&mut [0])?;
        // This fails only when there is no console to leave.
        _ = FreeConsole();
        let attached = AttachConsole(PidParent::Pid(shell.id()));
        // This closes the shell's input, which ends it.
        shell.wait_with_output()?;
        attached.map_err(io::Error::other)
    }

    impl Redirections {
        /// Points each standard stream at its file or pipe, or else at the console that is now attached.
        fn connect(&self) -> io::Result<()> {
            connect(StdioDescriptor::Stdin, self.input.as_ref(), "CONIN$")?;
            connect(StdioDescriptor::Stdout, self.output.as_ref(), "CONOUT$")?;
            connect(StdioDescriptor::Stderr, self.errors.as_ref(), "CONOUT$")
        }
    }

    fn connect(stream: StdioDescriptor, redirection: Option<&File>, console: &str) -> io::Result<()> {
        let file = match redirection {
            Some(file) => file.try_clone()?,
            None => File::options().read(true).write(true).open(console)?,
        };
        let replaced = FileDescriptor::redirect_stdio(&file, stream).map_err(io::Error::other)?;
        // Windows closes the handles that it opened when the console is left, and two streams may share one.
        std::mem::forget(replaced);
        Ok(())
    }

    fn duplicate(stream: impl AsHandle) -> Option<File> {
        let handle = stream.as_handle();
        if handle.as_raw_handle().is_null() {
            return None;
        }
        handle.try_clone_to_owned().ok().map(File::from)
    }
}
