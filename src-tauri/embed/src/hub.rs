//! Fetching the model's files from the Hugging Face hub.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use ureq::http::StatusCode;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::typestate::WithoutBody;
use ureq::{Agent, RequestBuilder};

use crate::files::{ModelFile, NAME, REVISION};

/// How often a download that brings nothing looks whether it is to stop.
const GLANCE: Duration = Duration::from_millis(100);
/// A request that lasts longer is made again from where it got to. This also ends the thread of one that was given up.
const LONGEST_REQUEST: Duration = Duration::from_secs(3600);
const CHUNK_BYTES: usize = 1 << 18;
const CHUNKS_AHEAD: usize = 16;

enum Received {
    /// The server cannot resume, and sends the file from its start.
    Restart,
    Bytes(Vec<u8>),
}

pub struct Hub {
    /// Such as `https://huggingface.co`.
    pub endpoint: String,
    /// It is sent to the endpoint, and never after a redirect.
    pub token: Option<String>,
    /// How long to wait for a server that says nothing.
    pub timeout: Duration,
}

impl Hub {
    /// Appends to `partial` what it lacks of `file`, and asks again for as long as each request brings something.
    /// `progress` is told its length, and stops this by failing.
    pub fn fetch(
        &self,
        file: &ModelFile,
        partial: &Path,
        progress: &mut dyn FnMut(u64) -> io::Result<()>,
    ) -> io::Result<()> {
        let agent = self.agent();
        let mut saved = File::options().create(true).write(true).truncate(false).open(partial)?;
        loop {
            let before = saved.metadata()?.len();
            if before >= file.bytes {
                return saved.sync_all();
            }
            progress(before)?;
            let outcome = self.fetch_rest(&agent, file, &mut saved, progress);
            if saved.metadata()?.len() <= before {
                outcome?;
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
    }

    /// Proxies come from the usual variables, and certificates from the system.
    #[allow(
        deprecated,
        reason = "the other provider takes minutes to build, and the files are public and hashed"
    )]
    fn agent(&self) -> Agent {
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .user_agent("memtend")
            .timeout_connect(Some(self.timeout))
            .timeout_recv_response(Some(LONGEST_REQUEST))
            .timeout_recv_body(Some(LONGEST_REQUEST));
        config.build().new_agent()
    }

    fn fetch_rest(
        &self,
        agent: &Agent,
        file: &ModelFile,
        saved: &mut File,
        progress: &mut dyn FnMut(u64) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut length = saved.metadata()?.len();
        let endpoint = self.endpoint.trim_end_matches('/');
        let mut request = agent.get(format!("{endpoint}/{NAME}/resolve/{REVISION}/{}", file.name));
        if length > 0 {
            request = request.header("Range", format!("bytes={length}-"));
        }
        if let Some(token) = &self.token {
            request = request.header("Authorization", format!("Bearer {token}"));
        }
        // A read that waits cannot be interrupted, so another thread does the waiting.
        let (sender, receiver) = mpsc::sync_channel(CHUNKS_AHEAD);
        thread::spawn(move || {
            if let Err(error) = receive(request, &sender) {
                // Nobody listens to a request that was given up.
                let _ = sender.send(Err(error));
            }
        });

        saved.seek(SeekFrom::Start(length))?;
        let mut last_heard = Instant::now();
        while length < file.bytes {
            match receiver.recv_timeout(GLANCE) {
                Ok(received) => {
                    match received? {
                        Received::Restart => saved.set_len(0).and_then(|()| saved.rewind())?,
                        Received::Bytes(bytes) => saved.write_all(&bytes)?,
                    }
                    length = saved.stream_position()?;
                    last_heard = Instant::now();
                }
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) if last_heard.elapsed() >= self.timeout => {
                    return Err(io::ErrorKind::TimedOut.into());
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            progress(length)?;
        }
        Ok(())
    }
}

fn receive(
    request: RequestBuilder<WithoutBody>,
    sender: &SyncSender<io::Result<Received>>,
) -> io::Result<()> {
    let send = |received| sender.send(Ok(received)).map_err(|_| io::Error::from(io::ErrorKind::BrokenPipe));
    let response = request.call().map_err(ureq::Error::into_io)?;
    if response.status() != StatusCode::PARTIAL_CONTENT {
        send(Received::Restart)?;
    }
    let mut body = response.into_body().into_reader();
    let mut buffer = vec![0; CHUNK_BYTES];
    loop {
        let length = body.read(&mut buffer)?;
        if length == 0 {
            return Ok(());
        }
        send(Received::Bytes(buffer[..length].to_vec()))?;
    }
}
