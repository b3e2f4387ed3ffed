//! The `pencilmark` program.

fn main() -> std::process::ExitCode {
    pencilmark::cli::main()
}
