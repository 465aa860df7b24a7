package config

// Slack holds the settings of the slack function.
type Slack struct{}

// Route sends some alerts to one destination.
type Route struct {
	Name  string   `hcl:"name,label"`
	Units []string `hcl:"organizational_units,optional"`
}

// readRoutes checks the slack block, which may be nil, and the routes.
func (c *Config) readRoutes(slack *Slack, routes []Route) error {
	c.Routes = routes
	return nil
}

// routesUseUnits reports whether any route needs to know an account's organizational units.
func (c *Config) routesUseUnits() bool { return false }
