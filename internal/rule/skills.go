package rule

// The rules about skill trees.
var (
	SkillDanglingReference = define("skill-dangling-ref", Broken, "A skill cites a heading or label that does not exist",
		"Cite the heading or bold label as it is now worded, or name the file or skill that has it.")
	SkillBareOutput = define("skill-bare-output", Broken, "Text that a skill shows its user has a phase's number but not its name",
		"Put the phase's name beside its number, or drop the number.")
	SkillDoubtfulReference = define("skill-doubtful-ref", Warning, "A skill's reference could not be confirmed",
		"Check it by eye. Naming the file or skill, and ending the key with punctuation, lets it be checked.")
	SkillExemplarOutput = define("skill-exemplar-output", Warning, "An exemplar shows a phase's number without its name",
		"Nothing, if the line is still meant as an example of what not to write.")
	SkillMirrorDrift = define("skill-mirror-drift", Warning, "Two lists that mirror each other differ",
		"Add the member to the list that lacks it, or remove it from the other.")
	SkillUnlistedSite = define("skill-unlisted-site", Warning, "A section is missing from the list that should name it",
		"Name the section in the list, or under except: in .ref-check.yml.")
	SkillScopeNarrowed = define("skill-scope-narrowed", Warning, "Part of a skill's file may have gone unchecked",
		"Close the fence, or pair the backtick.")
	SkillStaleManifest = define("skill-stale-manifest", Warning, "An entry under skills: no longer matches anything",
		"Update the entry in .ref-check.yml, or remove it.")
	SkillBundleDrift = define("skill-bundle-drift", Warning, "A skill differs from its copy in the bundle",
		"Copy the skill's folder over the one in the bundle.")
)
