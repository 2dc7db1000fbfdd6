package azzle

import (
	"bytes"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle/bindings"
	"github.com/souk/souk/settlement/evm"
)

// meaning is what a revert says to a user.
type meaning struct {
	kind   error
	detail string
}

var (
	oracleInvalid = meaning{ErrOracleInvalid, "the oracle has no valid price for AZL, which stops posting, funding and deposits; try again later"}
	intakePaused  = meaning{ErrIntakePaused, "the market's owner has paused deposits; try again later"}
	poorSwap      = meaning{ErrSlippage, "the swap would buy too little AZL for the oracle's price; deposit less at a time, or try again later"}
	nothingOwed   = meaning{ErrWrongState, "the vault owes this wallet nothing; it has been collected"}
	notAParty     = meaning{ErrNotAllowed, "only the task's poster and worker can do this; use one of their wallets"}
	badShare      = meaning{ErrInvalid, "the worker's share does not fit the outcome; see azzle.Outcome"}
	panelClosed   = meaning{ErrNotAllowed, "no contract hands out seats on this market's panel; ask the market's owner for one"}
	lastOnPanel   = meaning{ErrWrongState, "the panel would have no other eligible member; wait until another is bonded and free"}
)

// reverts explains the contracts' texts. One text often stands for several
// conditions, so a write first tries to say which from the state of the chain.
var reverts = map[string]meaning{
	"AzlOracle: zero":    {ErrInvalid, "the amount is zero; give more than nothing"},
	"AzlOracle: invalid": oracleInvalid,

	"AzlGateway: paused":              intakePaused,
	"AzlGateway: zero":                {ErrInvalid, "the amount buys no AZL; deposit more"},
	"AzlGateway: deadline":            {ErrTooLate, "the swap's deadline passed before it was mined; try again"},
	"AzlGateway: oracle":              oracleInvalid,
	"AzlGateway: input cap":           {ErrOverCap, "the amount is beyond the gateway's cap or the pool's depth; split it, as Ready does"},
	"AzlGateway: AZL output":          poorSwap,
	"AzlGateway: execution deviation": poorSwap,
	"BaseAzlExecutor: minimum":        poorSwap,
	"BaseAzlExecutor: price impact":   poorSwap,

	"ADv2: collateral":     {ErrDepositTooLow, "the deposit does not cover the entry deposit, the task's reserve and its fee; deposit more first"},
	"ADv2: withdraw":       {ErrDepositTooLow, "the amount is more than is withdrawable; take less, or wait for open tasks to end"},
	"ADv2: transfer delta": {ErrReverted, "the token moved another amount than was asked; check the recipient"},
	"ADv2: release":        {ErrNoTask, "the market has no such task; check the id and the network"},
	"ADv2: payout":         nothingOwed,
	"Ev2: payout":          nothingOwed,
	"VBv2: payout":         nothingOwed,

	"TRv2: post":           {ErrInvalid, "the deadline must be within the next 30 days of chain time; choose another"},
	"TRv2: cap":            {ErrOverCap, "the task's value is beyond what the market can take; make it smaller, or wait for other tasks to end"},
	"TRv2: task cap":       {ErrOverCap, "the task is too large for this market; make it smaller, or use the standard market"},
	"TRv2: poster cap":     {ErrOverCap, "this poster has too much in escrow; pay for other tasks first"},
	"TRv2: claim":          {ErrWrongState, "only another's posted task can be claimed, by its deadline; find another task"},
	"TRv2: fund":           {ErrWrongState, "only its poster can fund a claimed task, by both its deadlines; read the task again"},
	"TRv2: activate":       {ErrWrongState, "a task becomes active when it is fully funded; fund it"},
	"TRv2: delivered":      {ErrWrongState, "only its worker can deliver an active task, once and by its deadline; read the task again"},
	"TRv2: release":        {ErrWrongState, "only its poster can pay from an active task's escrow, up to what is left; read the task again"},
	"TRv2: complete":       {ErrWrongState, "only its poster can complete an active task; read the task again"},
	"TRv2: cancel":         {ErrWrongState, "only its poster can cancel a task, before any funding; expire it after its deadline"},
	"TRv2: expire":         {ErrWrongState, "only an overdue task that is neither disputed nor ended can be expired; read the task again"},
	"TRv2: delivery grace": {ErrTooEarly, "a delivered task cannot be expired for a day; wait, or pay the worker"},
	"TRv2: dispute state":  {ErrWrongState, "only an active task can be disputed; read the task again"},
	"TRv2: party":          notAParty,
	"TRv2: poster default": {ErrTooLate, "a poster can dispute for only 12 hours after delivery; pay the worker"},
	"TRv2: evidence":       {ErrInvalid, "the evidence hash is zero; give the hash of the evidence"},

	"TSv2: scope":     {ErrNotAllowed, "only its poster can publish a task's scope, of 1 to 8192 bytes; check the wallet and the id"},
	"TSv2: published": {ErrWrongState, "the task has a scope already, which cannot change; cancel it and post another"},

	"AMv2: empty panel":           {ErrNoArbitrator, "the market has never had an arbitrator, so it takes no dispute; ask its owner to seat one"},
	"AMv2: no bonded panel":       {ErrNoArbitrator, "no panel member is bonded, free and uninvolved; try again before the evidence deadline"},
	"AMv2: evidence":              {ErrWrongState, "evidence is taken only until an open dispute's evidence deadline; wait for the ruling"},
	"AMv2: party":                 notAParty,
	"AMv2: assigned":              {ErrWrongState, "the dispute has an arbitrator already; wait for the ruling"},
	"AMv2: assignment window":     {ErrWrongState, "a seat can be filled only until an open dispute's evidence deadline; wait for the timeout"},
	"AMv2: phase":                 {ErrWrongState, "the ruling phase begins once, after the evidence deadline; read the task again"},
	"AMv2: arbitrator":            {ErrNotAllowed, "only the dispute's arbitrator can rule; use that wallet"},
	"AMv2: deadline":              {ErrTooLate, "the dispute is settled or past its ruling deadline; only a timeout is left"},
	"AMv2: timeout":               {ErrWrongState, "only an open dispute past its ruling deadline can time out; read the task again"},
	"AMv2: bps":                   badShare,
	"AMv2: poster allocation":     badShare,
	"AMv2: worker allocation":     badShare,
	"AMv2: neutral allocation":    badShare,
	"AMv2: mutual allocation":     badShare,
	"AMv2: final eligible member": lastOnPanel,

	"VBv2: amount":                {ErrInvalid, "the bond is zero; give more than nothing"},
	"VBv2: schedule":              {ErrWrongState, "a withdrawal needs a bond and no open case; rule on them first"},
	"VBv2: withdraw":              {ErrWrongState, "a bond is withdrawn a week after scheduling, with no open case; read the account again"},
	"VBv2: final eligible member": lastOnPanel,

	"Sv2: stake":   {ErrWrongState, "the market's owner has not switched staking on; try again later"},
	"Sv2: unstake": {ErrInsufficientFunds, "the amount is more than is staked; take less"},
	"Sv2: claim":   {ErrWrongState, "there are no rewards; they have been claimed"},
	"Sv2: payout":  nothingOwed,
}

// customErrors explains the reverts that have no text.
var customErrors = []struct {
	id common.Hash
	meaning
}{
	{bindings.ERC20ERC20InsufficientBalanceErrorID(), meaning{ErrInsufficientFunds, "the wallet has too little of the token; send it more"}},
	{bindings.BotledPanelOwnerNotModuleOwnerErrorID(), panelClosed},
	{bindings.BotledPanelOwnerBadPfandErrorID(), meaning{ErrWrongState, "the pledge has just changed; try again"}},
	{bindings.BotledPanelOwnerAlreadyOnPanelErrorID(), meaning{ErrWrongState, "the wallet is on one market's panel already; ask that market's owner to remove it"}},
	{bindings.BotledPanelOwnerNotEligibleErrorID(), meaning{ErrWrongState, "a seat needs a free minimum bond in both markets; try again"}},
	{bindings.BotledPanelOwnerPanelFullErrorID(), meaning{ErrOverCap, "the panel is full; ask the market's owner for more seats"}},
	{bindings.BotledPanelOwnerMemberBusyErrorID(), meaning{ErrWrongState, "the wallet has open cases in one of the markets; rule on them first"}},
}

// meaningOf returns a nil kind for a revert that is not known.
func meaningOf(revert *evm.RevertError) (detail string, kind error) {
	m := reverts[revert.Reason]
	for _, custom := range customErrors {
		if bytes.HasPrefix(revert.Data, custom.id[:4]) {
			m = custom.meaning
		}
	}
	return m.detail, m.kind
}
