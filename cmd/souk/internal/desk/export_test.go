package desk

var WithCost = withCost
