//! Prints the native transcript, for the tests to compare with the browser's.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    print!("{}", checks::transcript(1)?);
    Ok(())
}
