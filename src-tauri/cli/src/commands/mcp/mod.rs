//! The MCP server. It turns calls into the core's requests and views, and holds no rule of its own.

mod audit;
mod graph;
mod link;
mod pages;
mod schema;
mod size;
mod texts;
mod tools;
mod transport;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use link::Link;
use memtend_core::Words;
use memtend_core::agents;
use memtend_core::disk::log;
use memtend_core::features::connect::Client;
use memtend_core::features::mcp::connection::Connection;
use memtend_core::features::mcp::places::Starter;
use memtend_core::model::{At, Language, Refusal, shortened};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, GetPromptRequestParams,
    GetPromptResponse, Implementation, ListPromptsResult, ListResourcesResult, ListToolsResult,
    PaginatedRequestParams, ReadResourceRequestParams, ReadResourceResponse, ReadResourceResult,
    ResourceUpdatedNotificationParam, ServerCapabilities, ServerConfig, SubscribeRequestParams,
    SubscriptionFilter, UnsubscribeRequestParams,
};
use rmcp::service::{RequestContext, SubscriptionContext};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use schema::{Effect, Tool};
use serde_json::Value;
use tokio::sync::watch;

use crate::context::Context;
use crate::failure::{Exit, Result};

type Answer<T> = std::result::Result<T, ErrorData>;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Group {
    Graph,
    Memory,
    Todos,
    Skills,
    Notes,
    Recall,
    Audit,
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
    /// The most bytes of memory in one reply; by default, what the client shows whole
    #[arg(long, value_name = "BYTES")]
    reply_limit: Option<usize>,
    // The process that runs the audit which this server is for.
    #[arg(long, hide = true)]
    runner: Option<u32>,
}

/// Who is calling, and what follows from that.
struct Caller {
    /// In the inbox and in policies.
    name: String,
    starter: Starter,
    /// None if it is not one that Memtend connects.
    client: Option<Client>,
    /// The most bytes of memory in a reply.
    limit: usize,
    /// The client would have asked the person first, had it known that the call overwrites. If it does, it becomes a proposal.
    was_not_asked: bool,
}

struct Server {
    options: Mcp,
    /// The project's.
    folder: PathBuf,
    tools: Vec<Tool>,
    link: Arc<Mutex<Link>>,
    /// The client wants word of its own changes to the graph's resource, and asked with `resources/subscribe`.
    subscribed: AtomicBool,
    /// Marked at each such change, for newer clients, which ask with `subscriptions/listen`.
    changes: watch::Sender<()>,
    /// One for each such request that is accepted and not yet running. A change may come in between.
    accepted: Mutex<VecDeque<watch::Receiver<()>>>,
}

impl Mcp {
    pub fn run(mut self, cx: &Context) -> Result {
        self.read_only |= cx.options.dry_run;
        let folder = cx.home.working.clone().map_or_else(std::env::current_dir, Ok).at(".".as_ref())?;
        // This variable is the server's own setting, so it applies under `--home` too.
        let graph = std::env::var("MEMORY_FILE_PATH").ok().filter(|file| !file.trim().is_empty());
        let link = Arc::new(Link::new(cx.home.clone(), folder.clone(), graph).into());
        let all = graph::tools().into_iter().chain(texts::tools()).chain(audit::tools());
        let wanted = all.filter(|tool| self.tools.is_empty() || self.tools.contains(&tool.group));
        let tools =
            wanted.filter_map(|tool| if self.read_only { tool.for_reader() } else { Some(tool) }).collect();
        let server = Server {
            options: self,
            folder,
            tools,
            link,
            subscribed: false.into(),
            changes: watch::Sender::new(()),
            accepted: Mutex::default(),
        };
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

fn error(text: impl Into<String>) -> CallToolResult {
    CallToolResult::error(vec![ContentBlock::text(text)])
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn in_english(refusal: &Refusal) -> String {
    Words::new(Language::English).say(&refusal.phrase())
}

/// A refusal as a model can act on it. The person's ways out are not the model's. A fault is logged.
fn explain(connection: &Connection, refusal: &Refusal) -> String {
    log::fault("answering an agent", refusal);
    let said = in_english(refusal);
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
    /// `introduction` is the name that the client has given, if it has yet.
    fn caller(&self, introduction: Option<&str>) -> Caller {
        let configured = self.options.client.as_deref();
        let starter = Starter {
            configured: configured.and_then(|id| Client::with_id(agents::ALL, id).ok()),
            introduced: introduction.and_then(|name| Client::introduced_as(agents::ALL, name)),
        };
        let client = starter.introduced.or(starter.configured);
        let introduced = introduction.map(|name| shortened(name, 60));
        Caller {
            name: configured.map(String::from).or(introduced).unwrap_or("agent".into()),
            starter,
            client,
            limit: self.options.reply_limit.unwrap_or(size::limit(client)),
            was_not_asked: false,
        }
    }

    fn caller_of(&self, context: &RequestContext<RoleServer>) -> Caller {
        self.caller(context.client_info().as_ref().map(|client| &*client.name))
    }

    fn has_graph(&self) -> bool {
        self.tools.iter().any(|tool| tool.group == Group::Graph)
    }

    fn has_audit(&self) -> bool {
        self.tools.iter().any(|tool| tool.group == Group::Audit)
    }

    /// While the client says hello, so that its first search does not wait. A call would meet any refusal again.
    fn read_graph_ahead(&self) {
        if self.has_graph() {
            let link = self.link.clone();
            let starter = self.caller(None).starter;
            std::thread::spawn(move || drop(locked(&link).connection(starter).and_then(Connection::graph)));
        }
    }

    fn check_resource(&self, uri: &str) -> Answer<()> {
        let unknown = || ErrorData::resource_not_found("There is no such resource here.", None);
        (uri == graph::RESOURCE && self.has_graph()).then_some(()).ok_or_else(unknown)
    }

    fn call(&self, called: &Tool, mut arguments: Value, mut caller: Caller) -> CallToolResult {
        let is_meant =
            |tool: &&Tool| tool.split_from == Some(called.name) && tool.has_action(&arguments["action"]);
        let tool = self.tools.iter().find(is_meant).unwrap_or(called);
        // Only the store says whether `note_save` names a note that is there already.
        let may_overwrite = tool.effect != called.effect || called.name == "note_save";
        caller.was_not_asked = may_overwrite
            && caller.starter.introduced.is_some_and(|client| client.habits().asks_before_overwriting);

        let mut link = locked(&self.link);
        let connection = match link.connection(caller.starter) {
            Ok(connection) => connection,
            Err(refusal) => return error(format!("Tell the user this: {}", in_english(&refusal))),
        };
        connection.client = caller.name.clone();
        let checked = tool
            .check(&mut arguments)
            .and_then(|()| arguments["cwd"].as_str().map_or(Ok(()), |cwd| connection.check_folder(cwd)));
        let answer = checked.and_then(|()| match tool.group {
            Group::Graph => graph::call(connection, tool.name, arguments, &caller),
            Group::Audit => {
                audit::call(connection, tool.name, &arguments, &caller, self.options.runner).map(text)
            }
            _ => tools::call(connection, tool.split_from.unwrap_or(tool.name), &arguments, &caller).map(text),
        });
        answer.unwrap_or_else(|refusal| error(size::start(&explain(connection, &refusal), caller.limit)))
    }

    /// The change is made whether or not the client is still there to hear of it.
    async fn announce_change(&self, context: &RequestContext<RoleServer>) {
        if self.subscribed.load(Ordering::Relaxed) {
            let _ = context
                .peer
                .notify_resource_updated(ResourceUpdatedNotificationParam::new(graph::RESOURCE))
                .await;
        }
        self.changes.send_replace(());
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let mut offers = ServerCapabilities::builder()
            .enable_tools()
            .enable_prompts()
            .enable_resources()
            .enable_resources_subscribe()
            .build();
        offers.resources.take_if(|_| !self.has_graph());
        offers.prompts.take_if(|_| !self.has_audit());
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
            return Err(ErrorData::invalid_params(message, None));
        };
        let result = self.call(tool, request.arguments.unwrap_or_default().into(), self.caller_of(&context));
        if tool.group == Group::Graph && tool.effect != Effect::Reads && result.is_error != Some(true) {
            self.announce_change(&context).await;
        }
        Ok(result.into())
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Answer<ListPromptsResult> {
        Ok(ListPromptsResult::with_all_items(
            self.has_audit().then(audit::listed_prompt).into_iter().collect(),
        ))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Answer<GetPromptResponse> {
        if request.name != audit::PROMPT || !self.has_audit() {
            return Err(ErrorData::invalid_params("There is no such prompt here.", None));
        }
        Ok(audit::prompt(&self.folder).into())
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
        context: RequestContext<RoleServer>,
    ) -> Answer<ReadResourceResponse> {
        self.check_resource(&request.uri)?;
        let caller = self.caller_of(&context);
        let mut link = locked(&self.link);
        let connection = link
            .connection(caller.starter)
            .map_err(|refusal| ErrorData::internal_error(in_english(&refusal), None))?;
        let contents = graph::resource_contents(connection, caller.limit)
            .map_err(|refusal| ErrorData::internal_error(explain(connection, &refusal), None))?;
        Ok(ReadResourceResult::new(vec![contents]).into())
    }

    /// The library keeps of this only what was both asked for and advertised.
    fn accepted_subscription_filter(&self, _: &SubscriptionFilter) -> Option<SubscriptionFilter> {
        locked(&self.accepted).push_back(self.changes.subscribe());
        Some(SubscriptionFilter::builder().resource_subscriptions([graph::RESOURCE]).build())
    }

    async fn listen(&self, subscription: SubscriptionContext) -> Answer<()> {
        let mut changes = locked(&self.accepted).pop_front().unwrap_or_else(|| self.changes.subscribe());
        loop {
            tokio::select! {
                () = subscription.cancelled() => return Ok(()),
                // The library drops this if the listener did not ask for the graph.
                _ = changes.changed() => drop(subscription.sink().notify_resource_updated(graph::RESOURCE).await),
            }
        }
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
