//! Lines of JSON on standard input and output.
//!
//! The library's own transport passes over a line that it cannot parse, which leaves the client waiting.

use std::io::{self, BufRead, Read, Write};

use memtend_core::text::jsonl;
use rmcp::model::{ClientJsonRpcMessage, RequestId, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::{ErrorData, RoleServer};
use serde_json::Value;
use tokio::sync::mpsc;

const LINE_LIMIT: usize = 8 << 20;
/// How much of each end of an unreadable line is searched for its id.
const END: usize = 256;

pub struct Stdio(mpsc::Receiver<ClientJsonRpcMessage>);

fn send(message: &ServerJsonRpcMessage) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    let mut out = io::stdout().lock();
    out.write_all(&line).and_then(|()| out.flush())
}

/// Clients put the id before the parameters or after them.
fn id_in(start: &[u8], end: &[u8]) -> Option<RequestId> {
    let (start, end) = (
        String::from_utf8_lossy(&start[..start.len().min(END)]),
        String::from_utf8_lossy(&end[end.len().saturating_sub(END)..]),
    );
    let early = start.split("\"params\"").next()?.split_once("\"id\"");
    let late = || end.rsplit_once("\"id\"").filter(|(_, rest)| rest.matches('}').count() <= 1);
    let value = early.or_else(late)?.1.trim_start().strip_prefix(':')?;
    serde_json::Deserializer::from_str(value).into_iter().next()?.ok()
}

/// Passes over the rest of a line, and gives its end.
fn skip_line(input: &mut impl BufRead, line: &[u8]) -> Vec<u8> {
    let mut end = line[line.len() - END..].to_vec();
    while !end.ends_with(b"\n") {
        end.drain(..end.len().saturating_sub(END));
        if input.take(1 << 16).read_until(b'\n', &mut end).unwrap_or(0) == 0 {
            break;
        }
    }
    end
}

/// The message on a line, or the error to answer it with.
fn parse(input: &mut impl BufRead, line: &[u8]) -> Result<ClientJsonRpcMessage, Box<ServerJsonRpcMessage>> {
    let refuse = |error, id| Err(Box::new(ServerJsonRpcMessage::error(error, id)));
    if line.len() > LINE_LIMIT {
        let why = format!(
            "The request is over {LINE_LIMIT} bytes, and nothing was done. Send it as several smaller calls."
        );
        return refuse(ErrorData::invalid_request(why, None), id_in(line, &skip_line(input, line)));
    }
    let Some(value) = str::from_utf8(line).ok().and_then(jsonl::parse::<Value>) else {
        let why = "A request must be one JSON object on one line, in UTF-8, nested at most 64 deep.";
        return refuse(ErrorData::parse_error(why, None), id_in(line, line));
    };
    let id: Option<RequestId> = serde_json::from_value(value["id"].clone()).ok();
    match serde_json::from_value(value) {
        Ok(message @ (ClientJsonRpcMessage::Request(_) | ClientJsonRpcMessage::Notification(_))) => {
            Ok(message)
        }
        _ => refuse(
            ErrorData::invalid_request(
                "A request needs `jsonrpc`: \"2.0\", an `id`, a `method` and an object as `params`.",
                None,
            ),
            id,
        ),
    }
}

impl Stdio {
    pub fn start() -> Self {
        let (sender, messages) = mpsc::channel(16);
        std::thread::spawn(move || {
            let mut input = io::stdin().lock();
            loop {
                let mut line = Vec::new();
                let is_open = match (&mut input).take(LINE_LIMIT as u64 + 1).read_until(b'\n', &mut line) {
                    Ok(0) | Err(_) => false,
                    Ok(length) if length <= LINE_LIMIT && line.trim_ascii().is_empty() => true,
                    Ok(_) => match parse(&mut input, &line) {
                        Ok(message) => sender.blocking_send(message).is_ok(),
                        Err(answer) => send(&answer).is_ok(),
                    },
                };
                if !is_open {
                    return;
                }
            }
        });
        Self(messages)
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        std::future::ready(send(&message))
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        self.0.recv().await
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}
