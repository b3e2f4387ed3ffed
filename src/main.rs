//! The `pencilmark` program.

mod heap;

#[global_allocator]
static HEAP: heap::Heap = heap::Heap;

fn main() -> std::process::ExitCode {
    pencilmark::cli::main()
}
