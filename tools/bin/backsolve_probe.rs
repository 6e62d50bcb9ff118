//! The `backsolve-probe` program: `backsolve probe` alone.

#[global_allocator]
static ALLOCATOR: backsolve::cli::RecordingAllocator = backsolve::cli::RecordingAllocator;

fn main() -> std::process::ExitCode {
    backsolve::cli::probe_main(backsolve::Catalogue::standard())
}
