/// From the operating system, so that no code or token tells anything of another.
pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}

pub fn random_number() -> u64 {
    u64::from_le_bytes(random_bytes())
}
