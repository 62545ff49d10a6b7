cli-context-trust = Read those notes first. Then add --trust to let Memtend pass them to your agents.
cli-compact-sizes = { $before } → { $after } { $unit } (target { $target })
cli-config-key = “{ $name }” is not a setting that can be changed. These are: { $keys }.
cli-config-value = “{ $name }” needs a value.
cli-config-which = Engramory is on in several profiles ({ $profiles }). Name one with --profile.
