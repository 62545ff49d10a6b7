### Audit: what the person is told before, during and after one.

audit-given = { $agent } is given { $count ->
        [one] 1 memory
       *[other] { $count } memories
    } of this project (about { $tokens } tokens), each with its nearest neighbours, which may be global. Credentials in them are masked.
audit-reads = It can read { $path } and none of your other files. What you hid there, and the .env files at its top, are kept from it.
audit-unconfined = On this system { $agent } cannot be kept inside { $path }. It can read any file that you can, hidden memory included.
audit-changes-nothing = It can change nothing, and loads no hooks or project settings. What it finds waits in the inbox for you to decide.
audit-cost = It runs on your own { $agent } account, and what it reads goes to its model. Reading code usually costs many times more than the memories do.
audit-nothing = { $project } has nothing left to audit.
audit-audited = { $count ->
        [one] 1 memory has been audited already, and is skipped.
       *[other] { $count } memories have been audited already, and are skipped.
    }
audit-settled = { $count ->
        [one] 1 memory is skipped because you confirmed it, or a proposal for it waits.
       *[other] { $count } memories are skipped because you confirmed them, or proposals for them wait.
    }
audit-withheld = { $count ->
        [one] 1 memory is
       *[other] { $count } memories are
    } left out, because agents may not read or change that store. If it came with the project, trust it in Agent’s view, or with `memtend context --trust`.
audit-count = { $done } of { $total } checked, { $faults ->
        [0] none found wrong
       *[other] { $faults } found wrong
    }

audit-missing = { $agent } is not installed: Memtend found no program named “{ $program }” on your path.
audit-no-folder = The folder of { $project } is not on this computer, so there is no code to check its memory against.
audit-whole-home = { $path } holds your whole home folder, which is more than an audit should read. Choose a project.
audit-bad-settings = { $path } cannot be read, so it is not known which model to use. Mend it, then audit again.
audit-already-running = Another audit is running. Wait for it, or stop it.

audit-state-signed_out = { $agent } is signed out. Run “{ $program }” in a terminal and sign in.
audit-state-out_of_quota = { $agent } is out of quota. It says: { $said }
audit-state-slow = { $agent } went too long without a verdict, so it was stopped. It may be offline or stuck.
audit-state-gave_up = { $agent } stopped without giving a usable verdict on the rest. A stronger model may do better.
audit-state-failed = { $agent } could not go on. It says: { $said }
audit-crashed = { $agent } ended with an error: { $said } (An audit needs a recent version of it.)
audit-no-server = { $agent } could not start Memtend’s tools. Your organisation’s settings may forbid MCP servers.
audit-no-sandbox = { $agent } cannot read the project, because its sandbox does not start: { $said }

audit-verdict-true = Found true
audit-verdict-outdated = Out of date
audit-verdict-contradicts = Contradiction
audit-verdict-finished = Already done
audit-verdict-overlaps = Said elsewhere
audit-verdict-unwanted = Should not be kept
audit-evidence = Evidence, checked by Memtend
audit-no-such-file = There is no such file.
audit-not-in-code = The code there does not contain this.
