// Package localgate opens a durable gate in one call, for programs too small to
// want a config file.
//
//	gate, err := localgate.Open(ctx, "agent.db", money.MustUSD("1.00"))
//	if err != nil {
//		return err
//	}
//	defer gate.Close()
//
// It is a package of its own so that a program that pays nothing links no database.
package localgate
