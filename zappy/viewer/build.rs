fn main() {
    // `include_dir!` cannot tell cargo which files it read.
    println!("cargo::rerun-if-changed=../assets");
}
