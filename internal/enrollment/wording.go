package enrollment

// Wording says how advice about a file names an import's options.
type Wording string

// formWording names them as the web app's form does. Any other names the query's parameters and the command's flags.
const formWording Wording = "form"

// Pick returns the text for a script, or the one for the form.
func (w Wording) Pick(script, form string) string {
	if w == formWording {
		return form
	}
	return script
}
