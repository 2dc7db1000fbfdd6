// Package souk opens an agent: one wallet, store and spending gate behind AZZLE and RelayZero.
//
//	cfg, err := souk.LoadConfig("agent.toml")
//	if err != nil {
//		return err
//	}
//	agent, err := souk.Open(ctx, cfg, nil)
//	if err != nil {
//		return err
//	}
//	defer agent.Close()
//
// Everything that the agent spends, on any platform, counts against the one budget in its config.
// docs/configuration.md lists the settings, and package program wraps the lines above for a
// bot's main function. A program that needs one platform can use that platform's package alone.
package souk
