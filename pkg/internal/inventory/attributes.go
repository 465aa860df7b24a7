package inventory

// Unknown stands in a Document for a value that is known only after apply, is marked sensitive, or cannot be evaluated.
const Unknown = "\x00unknown"

// Attributes is what is kept of a resource's attributes, under Terraform's names.
type Attributes struct {
	// Values keeps a key whose value is null: that the key exists dates the provider.
	Values Document `json:"values,omitempty"`
	// Configuration stands for an add-on's configuration_values, and UserData and UserDataDigest for a template's user_data.
	// Each is unset where the attribute is absent or Unknown.
	Configuration  *Configuration `json:"configuration,omitempty"`
	UserData       *UserData      `json:"user_data,omitempty"`
	UserDataDigest string         `json:"user_data_digest,omitempty"`
}

// Has reports whether there is such a key, whatever its value.
func (a *Attributes) Has(name string) bool {
	if a == nil {
		return false
	}
	_, ok := a.Values[name]
	return ok
}

// Text returns a string attribute, or "" if it is absent, null or Unknown.
func (a *Attributes) Text(name string) string {
	if a == nil || a.Values[name] == Unknown {
		return ""
	}
	text, _ := a.Values[name].(string)
	return text
}

// Texts returns a list of strings, and whether it and all its items are known.
func (a *Attributes) Texts(name string) (texts []string, known bool) {
	if a == nil {
		return nil, false
	}
	items, known := a.Values[name].([]any)
	for _, item := range items {
		text, isText := item.(string)
		texts, known = append(texts, text), known && isText && text != Unknown
	}
	return texts, known
}

// Blocks returns the known items of a nested block.
func (a *Attributes) Blocks(name string) []*Attributes {
	if a == nil {
		return nil
	}
	items, _ := a.Values[name].([]any)
	var blocks []*Attributes
	for _, item := range items {
		if values, ok := item.(Document); ok {
			blocks = append(blocks, &Attributes{Values: values})
		}
	}
	return blocks
}
