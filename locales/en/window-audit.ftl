### The audit's button and dialog.

audit-button = Ask { $agent } to audit
audit-button-running = Auditing: { $done } of { $total }
audit-agent = Agent
audit-project = Project
audit-start = Start { $agent }
audit-resume = Resume
audit-again = Audit all again
audit-stop = Stop
audit-hide = Keep working meanwhile
audit-open-inbox = Review in the inbox
audit-finished = The audit is finished.
audit-title = Audit a project’s memory
audit-working = { $agent } is checking each memory of { $project } against the code. What it finds goes to the inbox.
audit-quoted-memory = Memory: { $title }
audit-quoted-gone = A memory that has since changed or gone
audit-no-projects = An audit checks a project’s memory against its code, and no project with a folder on this computer has any memory yet.
audit-stopped = The audit was stopped. What was reported so far is kept.
