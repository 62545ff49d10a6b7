### Hermes Agent.

advice-hermes-approval = To have it ask first, set “write_approval: true” under “memory” and under “skills” in its config.yaml.
finding-hermes-bad-config = Hermes’s settings cannot be read ({ $cause }), so its default limits are shown.
finding-hermes-bad-pending = This file should hold a change that waits for approval, but Hermes can’t read it. Memtend leaves it as it is.
finding-hermes-drift = Its spacing is not as Hermes writes it, so the agent cannot replace or remove entries. Any change that you make in Memtend mends that.
finding-hermes-long-entry = The entry on line { $line } is by itself over the limit of { $cap } characters, so Hermes will not change this file. Shorten it.
finding-hermes-blocked = Hermes keeps the entry on line { $line } from the model, because “{ $found }” looks to it like a prompt injection. Reword it.
hermes-threat = Hermes would keep this text from the model, because “{ $found }” looks to it like a prompt injection. Reword it.
hermes-foreign = Memtend does not know this sort of change, so only Hermes can carry it out. Approve it there, or reject it here.
hermes-stale-gone = This no longer applies: the entry with “{ $text }” has changed or gone.
hermes-stale-several = This no longer applies: “{ $text }” is now in more than one place.
hermes-stale-off = This no longer applies: “{ $text }” is off in Hermes’s settings.
hermes-stale-skill = This no longer applies: there is no skill “{ $text }”.
hermes-stale-file = This no longer applies: the skill has no file { $text }.
hermes-stale-passage = The file does not hold the words “{ $text }”. Reject this, or approve it in Hermes, which may settle for a passage that is alike.
hermes-stale-pinned = “{ $text }” is pinned in Hermes, which keeps the agent from deleting it.
hermes-config-by-hand = { $path } cannot be changed without touching other settings. Edit “skills.{ $key }” there yourself.
hermes-skill-support = Hermes skips it: it lies among the supporting files of another skill.
hermes-skill-system = Hermes skips it on this computer: it is only for { $systems }.
hermes-skill-channels = Hermes’s settings turn it off on { $channels }.
