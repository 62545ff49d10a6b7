### Skills.

skill-flaw-yaml = Strict agents skip it: its frontmatter is not valid YAML ({ $cause }).
skill-flaw-nested = { $agent } skips it: it looks for skills only one folder deep.
skill-state-broken = { $path } is not the list that Memory Evolve writes, so it is left alone. Mend or delete it.
invalid-skill-name = “{ $value }” cannot be the name of a skill’s folder.
