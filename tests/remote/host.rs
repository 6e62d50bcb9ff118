//! A web host on this machine, which keeps a log and can be made to misbehave.

use std::fs;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::net::{TcpListener, TcpStream};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, RwLock};
use std::thread;

#[derive(Clone, Debug)]
pub struct Request {
    /// Without the first slash and the query.
    pub path: String,
    pub query: String,
    pub range: Option<Range<usize>>,
    pub authorization: Option<String>,
}

pub struct Response {
    pub status: u16,
    pub headers: Vec<String>,
    pub body: Vec<u8>,
    pub ending: Ending,
}

#[derive(Clone, Copy)]
pub enum Ending {
    Whole,
    /// The connection closes after so many bytes of the body.
    Cut(usize),
    /// It falls silent there instead.
    Stalled(usize),
    /// It closes with no response at all.
    Unanswered,
}

type Twist = Box<dyn Fn(&Request, &mut Response) + Send + Sync>;

pub struct Host {
    pub url: String,
    state: Arc<State>,
}

struct State {
    root: PathBuf,
    twist: RwLock<Twist>,
    log: Mutex<Vec<Request>>,
    sent: AtomicUsize,
}

impl Host {
    pub fn of(root: PathBuf) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let twist = RwLock::new(Box::new(|_: &Request, _: &mut Response| {}) as Twist);
        let state = Arc::new(State { root, twist, log: Mutex::default(), sent: 0.into() });
        let shared = state.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let state = shared.clone();
                thread::spawn(move || state.converse(&stream));
            }
        });
        Self { url, state }
    }

    /// From now on, `twist` alters each right response before it is sent.
    pub fn twist(&self, twist: impl Fn(&Request, &mut Response) + Send + Sync + 'static) {
        *self.state.twist.write().unwrap() = Box::new(twist);
    }

    pub fn behave(&self) {
        self.twist(|_, _| {});
    }

    /// The requests since the last call, and the bytes of their responses, with the headers.
    pub fn traffic(&self) -> (Vec<Request>, usize) {
        (std::mem::take(&mut self.state.log.lock().unwrap()), self.state.sent.swap(0, SeqCst))
    }
}

impl State {
    fn converse(&self, mut stream: &TcpStream) -> io::Result<()> {
        stream.set_nodelay(true)?;
        let mut reader = BufReader::new(stream);
        while let Some(request) = Request::read(&mut reader) {
            self.log.lock().unwrap().push(request.clone());
            let mut response =
                Response::of_file(&self.root.join(&request.path), request.range.clone());
            self.twist.read().unwrap()(&request, &mut response);
            let Response { status, mut headers, body, ending } = response;
            headers.push(format!("Content-Length: {}", body.len()));
            let head = format!("HTTP/1.1 {status} -\r\n{}\r\n\r\n", headers.join("\r\n"));
            let sent = match ending {
                Ending::Whole => body.len(),
                Ending::Cut(sent) | Ending::Stalled(sent) => sent.min(body.len()),
                Ending::Unanswered => break,
            };
            self.sent.fetch_add(head.len() + sent, SeqCst);
            stream.write_all(&[head.as_bytes(), &body[..sent]].concat())?;
            if sent < body.len() && matches!(ending, Ending::Stalled(_)) {
                return io::copy(&mut reader, &mut io::sink()).map(drop);
            } else if sent < body.len() {
                break;
            }
        }
        Ok(())
    }
}

impl Request {
    fn read(reader: &mut impl BufRead) -> Option<Self> {
        let lines = reader.lines().map_while(Result::ok).take_while(|line| !line.is_empty());
        let lines = Vec::from_iter(lines);
        let target = lines.first()?.split(' ').nth(1)?;
        // A request to a proxy has the whole URL.
        let (_, target) = target.trim_prefix("http://").split_once('/')?;
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let header = |name: &str| {
            let mut headers = lines.iter().filter_map(|line| line.split_once(": "));
            headers.find(|header| header.0.eq_ignore_ascii_case(name)).map(|header| header.1)
        };
        let range = header("range").and_then(|range| {
            let (first, last) = range.strip_prefix("bytes=")?.split_once('-')?;
            Some(first.parse().ok()?..last.parse::<usize>().ok()? + 1)
        });
        let authorization = header("authorization").map(String::from);
        Some(Self { path: path.into(), query: query.into(), range, authorization })
    }

    pub fn is_for_a_part(&self) -> bool {
        self.path.ends_with(".bst")
    }
}

impl Response {
    pub fn new(status: u16, body: impl Into<Vec<u8>>) -> Self {
        Self { status, headers: Vec::new(), body: body.into(), ending: Ending::Whole }
    }

    pub fn of_file(path: &Path, range: Option<Range<usize>>) -> Self {
        let Ok(mut file) = fs::File::open(path) else {
            return Self::new(404, "<h1>Not found</h1>");
        };
        let Some(Range { start, end }) = range else {
            return Self::new(200, fs::read(path).unwrap());
        };
        let size = file.metadata().unwrap().len() as usize;
        let end = end.min(size);
        if start >= size {
            return Self::new(416, "");
        }
        let mut piece = vec![0; end - start];
        file.seek(SeekFrom::Start(start as u64)).and_then(|_| file.read_exact(&mut piece)).unwrap();
        let headers = vec![format!("Content-Range: bytes {start}-{}/{size}", end - 1)];
        Self { headers, ..Self::new(206, piece) }
    }

    pub fn redirect(to: &str) -> Self {
        Self { headers: vec![format!("Location: {to}")], ..Self::new(302, "") }
    }
}
