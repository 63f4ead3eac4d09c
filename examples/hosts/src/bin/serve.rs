//! Serves the WebGL 2 host to a browser on this machine.

use onedraw_hosts::{Result, site::Site};

fn main() -> Result {
    let site = Site::new()?;
    println!("open {}", site.url());
    for request in site.server.incoming_requests() {
        site.respond_to(request)?;
    }
    Ok(())
}
