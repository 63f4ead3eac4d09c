//! Identifies the GL driver that a measurement ran on.

/// Substrings of the `GL_RENDERER` strings of CPU rasterisers, in lower case.
const SOFTWARE_RENDERERS: [&str; 5] =
    ["llvmpipe", "softpipe", "swiftshader", "software", "basic render"];

/// A context's identification strings.
#[derive(Clone, Debug)]
pub struct DriverInfo {
    /// `GL_RENDERER`.
    pub renderer: String,
    /// `GL_VERSION`.
    pub version: String,
}

impl DriverInfo {
    /// Whether the driver rasterises on the CPU. GL has no query for this.
    pub fn is_software(&self) -> bool {
        let renderer = self.renderer.to_lowercase();
        SOFTWARE_RENDERERS.iter().any(|name| renderer.contains(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn software_renderers_are_distinguished_from_gpus() {
        for (renderer, expected) in [
            ("llvmpipe (LLVM 15.0.6, 256 bits)", true),
            ("Apple Software Renderer", true),
            ("D3D12 (Microsoft Basic Render Driver)", true),
            ("NVIDIA H100 80GB HBM3/PCIe/SSE2", false),
            ("AMD Radeon RX 6600 (radeonsi, navi23, LLVM 15.0.6)", false),
        ] {
            let driver = DriverInfo { renderer: renderer.to_owned(), version: String::new() };
            assert_eq!(driver.is_software(), expected, "{renderer}");
        }
    }
}
