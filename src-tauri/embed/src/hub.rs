//! Fetching the model's files from the Hugging Face hub.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use ureq::Agent;
use ureq::http::StatusCode;
use ureq::tls::{RootCerts, TlsConfig};

use crate::files::{ModelFile, NAME, REVISION};

/// The client can limit the time for a whole answer, but not for a silence in it. So a request that has run for
/// this many timeouts is made again from where it got to, and the download fails only when one brings nothing.
const TIMEOUTS_PER_REQUEST: u32 = 3;

pub struct Hub {
    /// Such as `https://huggingface.co`.
    pub endpoint: String,
    /// It is sent to the endpoint, and never after a redirect.
    pub token: Option<String>,
    /// How long to wait for a server that says nothing.
    pub timeout: Duration,
}

impl Hub {
    /// Appends to `partial` what it lacks of `file`. `progress` is told its length, and stops this by failing.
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
            .timeout_recv_response(Some(self.timeout))
            .timeout_recv_body(Some(self.timeout * TIMEOUTS_PER_REQUEST));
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
        let response = request.call().map_err(ureq::Error::into_io)?;
        // A server that cannot resume sends the file from its start.
        if response.status() != StatusCode::PARTIAL_CONTENT {
            length = 0;
            saved.set_len(0)?;
        }
        saved.seek(SeekFrom::Start(length))?;
        let mut body = response.into_body().into_reader().take(file.bytes - length);
        let mut buffer = vec![0; 1 << 18];
        loop {
            let received = body.read(&mut buffer)?;
            if received == 0 {
                return Ok(());
            }
            saved.write_all(&buffer[..received])?;
            length += received as u64;
            progress(length)?;
        }
    }
}
