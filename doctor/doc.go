// Package doctor finds out, before any money is spent, whether an agent can work: its config, keys,
// store and budget, its nodes, and whether the platforms still answer as Souk expects.
//
//	report := doctor.Run(ctx, cfg, nil)
//	for _, check := range report.Checks {
//		fmt.Println(check.Status, check.Name, check.Detail, check.Remedy)
//	}
//
// It signs nothing, registers nothing and changes no file of the agent's, so it
// can run beside the bot. Replies go through the clients' own decoders: a field that Souk needs fails
// a check if it is missing or of another type, and a new field does not.
package doctor
