### Skills.

skill-flaw-yaml = Some agents skip this skill: its frontmatter is not valid YAML ({ $cause }).
skill-flaw-nested = { $agent } skips it: it looks for skills only one folder deep.
skill-state-broken = { $path } is not the list that Memory Evolve writes, so it is left alone. Mend or delete it.
invalid-skill-name = “{ $value }” cannot be the name of a skill’s folder.
invalid-skill-folder = { $value } is not a folder.
skill-state-on = On
skill-state-off = Off
skill-state-skipped = Skipped
skill-state-shadowed = Overridden
skill-custom = Custom folder
skill-twin = The skill in “{ $folder }” has the same name, so an agent may load either. Rename one of them.
skill-shadowed = { $agent } loads the skill of the same name in { $place } · { $source } instead.
skill-shadowed-in = { $count ->
    [0] In { $place }, the project’s own skill of this name is loaded instead.
    [one] In { $place } and one other project, a skill of this name is loaded instead.
   *[other] In { $place } and { $count } other projects, a skill of this name is loaded instead.
}
skill-no-switch = { $agent } has no switch for a project’s own skills. Edit or delete the skill instead.
skill-pick-folder = Add a folder of skills
skill-folder-fixed = { $agent } always loads { $path }. Only custom folders can be removed.
skill-folder-not-taken = The agent that loads { $path } can’t be given more folders of skills.
skill-folder-overlaps = That folder overlaps { $path }, which { $agent } already loads.
operation-enabled = { $items } enabled in { $place }
operation-disabled = { $items } disabled in { $place }
operation-skill-folder-added = Skill folder “{ $folder }” added; restart { $agent } to load it
operation-skill-folder-removed = Skill folder “{ $folder }” removed; restart { $agent } to drop it
cli-skills-empty = No skills to show.
cli-skill-files = Files
cli-no-such-skill = There is no skill “{ $name }”. “memtend skill” lists them.
cli-no-such-skill-file = The skill has no file “{ $name }”.
cli-skill-no-taker = None of your agents takes custom folders of skills.
cli-skill-which-agent = Say which agent is to load it, with --for: { $agents }.
