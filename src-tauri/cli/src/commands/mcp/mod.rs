//! The MCP server. It turns calls into the core's wishes and views, and holds no rule of its own.

mod graph;
mod schema;
mod texts;
mod tools;
mod transport;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use memtend_core::Words;
use memtend_core::disk::log;
use memtend_core::model::{At, Language, Refusal};
use memtend_core::session::agent::Connection;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListResourcesResult, ListToolsResult, PaginatedRequestParams, ReadResourceRequestParams,
    ReadResourceResponse, ReadResourceResult, ResourceUpdatedNotificationParam, ServerCapabilities,
    ServerConfig, SubscribeRequestParams, UnsubscribeRequestParams,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::Value;

use crate::context::Context;
use crate::failure::{Exit, Result};
use schema::{Effect, Tool};

type Answer<T> = std::result::Result<T, ErrorData>;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Group {
    Graph,
    Memory,
    Todos,
    Skills,
    Notes,
    Recall,
}

/// Serve memory to an agent over MCP, on standard input and output
#[derive(clap::Args)]
pub struct Mcp {
    /// Offer only the tools that read
    #[arg(long)]
    read_only: bool,
    /// Offer only these groups of tools
    #[arg(long, value_name = "GROUP", value_delimiter = ',')]
    tools: Vec<Group>,
    /// The client's name in the inbox and in policies; by default, the one that it gives
    #[arg(long, value_name = "NAME")]
    client: Option<String>,
    /// The most bytes of entities and relations in one reply
    #[arg(long, value_name = "BYTES", default_value_t = 1 << 20)]
    reply_limit: usize,
}

struct Server {
    options: Mcp,
    tools: Vec<Tool>,
    connection: Arc<Mutex<Connection>>,
    /// The client wants word of its own changes to the graph's resource.
    subscribed: AtomicBool,
}

impl Mcp {
    pub fn run(mut self, cx: &Context) -> Result {
        self.read_only |= cx.options.dry_run;
        let folder = cx.home.working.clone().map_or_else(std::env::current_dir, Ok).at(".".as_ref())?;
        // This variable is the server's own setting, so it applies under `--home` too.
        let graph = std::env::var("MEMORY_FILE_PATH").ok().filter(|file| !file.trim().is_empty());
        let connection = Arc::new(Connection::new(cx.home.clone(), &folder, graph.as_deref()).into());
        let all = graph::tools().into_iter().chain(texts::tools());
        let wanted = all.filter(|tool| self.tools.is_empty() || self.tools.contains(&tool.group));
        let tools =
            wanted.filter_map(|tool| if self.read_only { tool.for_reader() } else { Some(tool) }).collect();
        let server = Server { options: self, tools, connection, subscribed: false.into() };
        server.read_graph_ahead();
        // One thread: calls are answered in the order that they came, and each sees those before it.
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_time().build().at("mcp".as_ref())?;
        runtime.block_on(async {
            // A client that leaves without a word is no failure.
            if let Ok(running) = server.serve(transport::Stdio::start()).await {
                let _ = running.waiting().await;
            }
        });
        Ok(Exit::DONE)
    }
}

fn text(text: impl Into<String>) -> CallToolResult {
    CallToolResult::success(vec![ContentBlock::text(text)])
}

/// A refusal as a model can act on it. The person's ways out are not the model's. A fault is logged.
fn explain(connection: &Connection, refusal: &Refusal) -> String {
    log::fault("answering an agent", refusal);
    let said = Words::new(Language::English).say(&refusal.phrase());
    match refusal {
        Refusal::Credential { masked } => {
            format!(
                "Not saved: this looks like a credential ({masked}). Save where the secret is kept, never its value."
            )
        }
        Refusal::Changed => "It has changed since you read it. Read it again, then retry.".into(),
        Refusal::OverCap { path, .. } => format!("{said} {}", connection.scope(|_| false).room_in(path)),
        _ => said,
    }
}

impl Server {
    fn connection(&self) -> MutexGuard<'_, Connection> {
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn has_graph(&self) -> bool {
        self.tools.iter().any(|tool| tool.group == Group::Graph)
    }

    /// While the client says hello, so that its first search does not wait. A call would meet any refusal again.
    fn read_graph_ahead(&self) {
        if self.has_graph() {
            let connection = self.connection.clone();
            std::thread::spawn(move || drop(connection.lock().map(|mut connection| connection.graph())));
        }
    }

    fn check_resource(&self, uri: &str) -> Answer<()> {
        let unknown = || ErrorData::resource_not_found("There is no such resource here.", None);
        (uri == graph::RESOURCE && self.has_graph()).then_some(()).ok_or_else(unknown)
    }

    fn call(&self, tool: &Tool, mut arguments: Value, client: Option<String>) -> CallToolResult {
        let mut connection = self.connection();
        connection.client = self.options.client.clone().or(client).unwrap_or("agent".into());
        let checked = tool
            .check(&mut arguments)
            .and_then(|()| arguments["cwd"].as_str().map_or(Ok(()), |cwd| connection.check_folder(cwd)));
        let answer = checked.and_then(|()| match tool.group {
            Group::Graph => graph::call(&mut connection, tool.name, arguments, self.options.reply_limit),
            _ => tools::call(&mut connection, tool.name, &arguments).map(text),
        });
        answer.unwrap_or_else(|refusal| {
            CallToolResult::error(vec![ContentBlock::text(explain(&connection, &refusal))])
        })
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let mut offers = ServerCapabilities::builder()
            .enable_tools()
            .enable_resources()
            .enable_resources_subscribe()
            .build();
        offers.resources.take_if(|_| !self.has_graph());
        ServerConfig::new(offers)
            .with_server_info(Implementation::new("memtend", env!("CARGO_PKG_VERSION")))
            .with_instructions(texts::instructions(&self.tools))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Answer<ListToolsResult> {
        Ok(ListToolsResult::with_all_items(self.tools.iter().map(Tool::listed).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Answer<CallToolResponse> {
        let Some(tool) = self.tools.iter().find(|tool| tool.name == request.name) else {
            let names: Vec<_> = self.tools.iter().map(|tool| tool.name).collect();
            let message = format!("There is no such tool here. These are: {}.", names.join(", "));
            return Ok(CallToolResult::error(vec![ContentBlock::text(message)]).into());
        };
        let client = context.client_info().map(|client| memtend_core::model::shortened(&client.name, 60));
        let result = self.call(tool, request.arguments.unwrap_or_default().into(), client);
        let changed =
            tool.group == Group::Graph && tool.effect != Effect::Reads && result.is_error != Some(true);
        if changed && self.subscribed.load(Ordering::Relaxed) {
            let _ = context
                .peer
                .notify_resource_updated(ResourceUpdatedNotificationParam::new(graph::RESOURCE))
                .await;
        }
        Ok(result.into())
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Answer<ListResourcesResult> {
        Ok(ListResourcesResult::with_all_items(self.has_graph().then(graph::resource).into_iter().collect()))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Answer<ReadResourceResponse> {
        self.check_resource(&request.uri)?;
        let mut connection = self.connection();
        let contents = graph::resource_contents(&mut connection, self.options.reply_limit)
            .map_err(|refusal| ErrorData::internal_error(explain(&connection, &refusal), None))?;
        Ok(ReadResourceResult::new(vec![contents]).into())
    }

    async fn subscribe(&self, request: SubscribeRequestParams, _: RequestContext<RoleServer>) -> Answer<()> {
        self.check_resource(&request.uri).map(|()| self.subscribed.store(true, Ordering::Relaxed))
    }

    async fn unsubscribe(
        &self,
        request: UnsubscribeRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Answer<()> {
        self.check_resource(&request.uri).map(|()| self.subscribed.store(false, Ordering::Relaxed))
    }
}
