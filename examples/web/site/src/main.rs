//! `site bind MODULE.wasm DIR` writes a module and its JavaScript bindings into a folder.
//! `site serve DIR PORT` serves a folder's files on loopback; port 0 takes any that is free.

use std::collections::HashMap;
use std::error::Error;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs, thread};

use wasm_bindgen_cli_support::Bindgen;

const LONGEST_REQUEST: u64 = 1 << 20;

type Result = std::result::Result<(), Box<dyn Error + Send + Sync>>;

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let result = match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["bind", module, folder] => bind(module, folder),
        ["serve", folder, port] => serve(folder, port),
        _ => Err("usage: site bind MODULE.wasm DIR, or site serve DIR PORT".into()),
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn bind(module: &str, folder: &str) -> Result {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.omit_default_module_path(false).remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}

fn serve(folder: &str, port: &str) -> Result {
    let port: u16 = port.parse().map_err(|_| format!("`{port}` is not a port"))?;
    // Read once and looked up by name, so that no request can reach another file.
    let mut files = HashMap::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        files.insert(format!("/{}", entry.file_name().display()), fs::read(entry.path())?);
    }
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| format!("cannot listen on port {port} ({error}); try another --port"))?;
    println!("Serving on http://{}/ until Ctrl-C", listener.local_addr()?);

    thread::scope(|scope| {
        // A thread for each, since browsers open connections that they leave idle. One that has
        // gone away is no reason to stop.
        for stream in listener.incoming().flatten() {
            scope.spawn(|| drop(respond(stream, &files)));
        }
    });
    Ok(())
}

fn respond(mut stream: TcpStream, files: &HashMap<String, Vec<u8>>) -> io::Result<()> {
    let lines = BufReader::new((&stream).take(LONGEST_REQUEST)).lines().map_while(io::Result::ok);
    let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let path = match request.first().and_then(|line| line.split([' ', '?']).nth(1)) {
        None => return Ok(()),
        Some("/") => "/index.html",
        Some(path) => path,
    };
    let (status, kind, body) = match files.get(path) {
        Some(bytes) => ("200 OK", media_type(path), bytes.as_slice()),
        None => ("404 Not Found", "text/plain", b"not found\n".as_slice()),
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\n\
         Cache-Control: no-cache\r\nConnection: close\r\n\r\n",
        body.len()
    );
    stream.write_all(&[head.as_bytes(), body].concat())
}

fn media_type(path: &str) -> &'static str {
    match Path::new(path).extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}
