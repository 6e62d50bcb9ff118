//! The `backsolve` program.

#[global_allocator]
static ALLOCATOR: backsolve::cli::RecordingAllocator = backsolve::cli::RecordingAllocator;

fn main() -> std::process::ExitCode {
    backsolve::cli::main(backsolve::Catalogue::standard())
}
