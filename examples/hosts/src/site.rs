//! The web page and its WebAssembly, served on loopback.

use tiny_http::{Header, Request, Response, Server};
use wasm_bindgen_cli_support::Bindgen;

use crate::Result;

const WASM: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/target/wasm32-unknown-unknown/debug/onedraw_hosts.wasm");

pub const PAGE: &str = include_str!("../web/index.html");

pub struct Site {
    pub server: Server,
    files: Vec<(&'static str, &'static str, Vec<u8>)>,
}

impl Site {
    /// Listens on a free port.
    pub fn new() -> Result<Self> {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(WASM).out_name("overlay").omit_default_module_path(false).web(true)?;
        let mut output =
            bindgen.generate_output().map_err(|error| format!("{error:#}; build it first"))?;
        let mut site = Self { server: Server::http("127.0.0.1:0")?, files: Vec::new() };
        site.add_file("/", "text/html", PAGE);
        site.add_file("/scene.js", "text/javascript", include_str!("../web/scene.js"));
        site.add_file("/overlay.js", "text/javascript", output.js());
        site.add_file("/overlay_bg.wasm", "application/wasm", output.wasm_mut().emit_wasm());
        Ok(site)
    }

    pub fn add_file(
        &mut self,
        path: &'static str,
        media_type: &'static str,
        body: impl Into<Vec<u8>>,
    ) {
        self.files.push((path, media_type, body.into()));
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.server.server_addr())
    }

    pub fn respond_to(&self, request: Request) -> std::io::Result<()> {
        match self.files.iter().find(|file| file.0 == request.url()) {
            Some((_, media_type, body)) => {
                let header = Header::from_bytes("Content-Type", *media_type)
                    .expect("the media type is ASCII");
                request.respond(Response::from_data(body.as_slice()).with_header(header))
            }
            None => request.respond(Response::empty(404)),
        }
    }
}
