//! Serving the page for a try. It comes from memory, so no file can be reached through this server.

use celblit::Error;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(10);
const LONGEST_REQUEST: u64 = 64 << 10;

pub struct Server(TcpListener);

impl Server {
    pub fn bind(port: u16) -> Result<Self, Error> {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map(Self).map_err(|error| {
            Error::from(error).at(format!("port {port}")).with_cure("give another, or --serve 0 for any that is free")
        })
    }

    pub fn address(&self) -> Result<String, Error> {
        Ok(format!("http://{}/", self.0.local_addr()?))
    }

    pub fn serve(&self, page: &str) {
        // A browser opens connections that it may never use, so each has a thread of its own to wait in.
        thread::scope(|scope| {
            for stream in self.0.incoming().flatten() {
                let _ = thread::Builder::new().spawn_scoped(scope, move || answer(&stream, page));
            }
        });
    }
}

fn answer(mut stream: &TcpStream, page: &str) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let lines = BufReader::new(stream.take(LONGEST_REQUEST)).lines();
    let request: Vec<String> = lines.map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let mut words = request.first().into_iter().flat_map(|line| line.split([' ', '?']));
    let (method, path) = (words.next(), words.next());
    let (status, body) = match (method, path) {
        _ if !request.iter().any(|line| names_this_computer(line)) => ("403 Forbidden", "Use 127.0.0.1 or localhost."),
        (Some("GET" | "HEAD"), Some("/")) => ("200 OK", page),
        _ => ("404 Not Found", "The game is at /."),
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/html; charset=utf-8\r\nContent-Length: {}\r\n\
         Cache-Control: no-store\r\nConnection: close\r\n\r\n",
        body.len()
    );
    stream.write_all(head.as_bytes())?;
    stream.write_all(if method == Some("HEAD") { b"" } else { body.as_bytes() })
}

/// Any site can point a name of its own at this computer, and could then read the game if that name were answered.
fn names_this_computer(header: &str) -> bool {
    let header = header.to_ascii_lowercase();
    matches!(header.split(':').map(str::trim).collect::<Vec<_>>()[..], ["host", "127.0.0.1" | "localhost", ..])
}
