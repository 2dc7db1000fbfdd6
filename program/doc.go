// Package program is what a bot's main function needs: flags, environment, logging,
// signals and exit codes.
//
//	func main() {
//		tasks := flag.Uint("tasks", 0, "stop after this many tasks")
//		program.Main(func(ctx context.Context, agent *souk.Agent) error {
//			return bot.Run(ctx, agent, *tasks)
//		})
//	}
//
// Every program takes --config FILE, --set KEY=VALUE, --json, --verbose, --dry-run, --metrics ADDRESS
// (metrics and health) and --notify COMMAND (alerts), beside its own flags.
// A setting comes from the TOML file, then from a variable such as SOUK_EVM_RPC, then from
// --set; the last one wins. The bot's own flags have variables too, such as SOUK_TASKS.
//
// The log goes to standard output, as lines of text or of JSON. An error that ends the program
// goes to standard error. The first interrupt cancels the bot's context, and a second one
// ends the process at once.
package program
