//! The CPU's model name.

/// Reads the brand string from CPUID.
#[cfg(target_arch = "x86_64")]
pub fn get_cpu_model() -> String {
    let leaves = (0x8000_0002..=0x8000_0004).map(std::arch::x86_64::__cpuid);
    let registers = leaves.flat_map(|leaf| [leaf.eax, leaf.ebx, leaf.ecx, leaf.edx]);
    let bytes: Vec<u8> = registers.flat_map(u32::to_le_bytes).collect();
    String::from_utf8_lossy(&bytes).trim_matches(['\0', ' ']).to_owned()
}

#[cfg(all(not(target_arch = "x86_64"), target_os = "macos"))]
pub fn get_cpu_model() -> String {
    std::process::Command::new("sysctl")
        .args(["-n", "machdep.cpu.brand_string"])
        .output()
        .map_or(std::env::consts::ARCH.to_owned(), |output| {
            String::from_utf8_lossy(&output.stdout).trim().to_owned()
        })
}

/// Other architectures have no brand string, so this returns the architecture's name.
#[cfg(not(any(target_arch = "x86_64", target_os = "macos")))]
pub fn get_cpu_model() -> String {
    std::env::consts::ARCH.to_owned()
}
