### The Skills screen.

nav-skills = Skills
skills-source = Source
skills-all-sources = All sources
skills-filter-all = On and off
skills-filter-on = On
skills-filter-off = Off
skills-filter-trouble = With a warning
skills-search = Search skills
skills-empty = No skills yet
skills-empty-text = A skill is a folder of instructions that an agent loads for one kind of task. Your agents’ skills appear here.
skills-no-match = No skill matches
skills-no-match-text = Try other words, or another source or filter.
skills-enable = Turn on
skills-disable = Turn off
skills-file = File
skills-next-file = Next file
skills-previous-file = Previous file
skills-show-source = Show source
skills-show-rendered = Show formatted
skills-show-winner = Show the skill that is used instead
skills-folders = Folders
skills-folders-title = Folders of skills
skills-folders-text = Agents load skills from these folders. Removing a custom folder takes it off the agent’s list and leaves its files.
skills-add-folder = Add a folder for { $agent }…
skills-remove-folder = Remove
