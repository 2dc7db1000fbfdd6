// Package money holds assets and exact amounts. Nothing in it is a float.
//
//	usdc, _ := money.USDC(money.Solana)
//	price, err := usdc.Parse("0.05") // 50000 base units
//
// An [Amount] is a number of one [Asset]'s base units. [USD] is a value in
// dollars, in which budgets add up amounts of different assets.
package money
