package declared

// LegacyUnknown serves the code that still reads attributes as decoded JSON.
const LegacyUnknown = savedUnknown

// Legacy serves the code that still reads attributes as decoded JSON.
func (v Values) Legacy() map[string]any {
	document := map[string]any{}
	for name, value := range v {
		document[name] = ToJSON(value)
	}
	return document
}

// FromLegacy is the reverse of Legacy.
func FromLegacy(document map[string]any) Values {
	values := Values{}
	for name, value := range document {
		values[name] = FromJSON(value)
	}
	return values
}
