cli-context-trust = Read the store, then add --trust to have it passed on.
cli-compact-sizes = { $before } → { $after } { $unit } (target { $target })
cli-config-key = “{ $name }” is not a setting that can be changed. These are: { $keys }.
cli-config-value = “{ $name }” needs a value.
cli-config-which = Engramory is on in several profiles ({ $profiles }). Name one with --profile.
