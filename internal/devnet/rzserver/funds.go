package rzserver

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/google/uuid"

	"github.com/souk/souk/settlement/money"
)

type fund struct {
	ID     string `json:"id"`
	BossID string `json:"boss_agent_id"`
	Name   string `json:"name"`
	// Balance is the sum of the ledger, and includes the workers' budgets.
	Balance money.USD `json:"current_balance"`
	Status  string    `json:"status"`

	boss *agent
	// spare is the part of Balance that is in no worker's budget and no job's escrow.
	spare   money.USD
	workers []*worker
	ledger  []object
}

// A worker's job earnings go to its fund, and the jobs that it posts draw on its budget.
type worker struct {
	fund                  *fund
	agent                 *agent
	fired                 bool
	budget, earned, spent money.USD
	jobs                  int
}

func (f *fund) book(kind string, by *agent, change money.USD) {
	f.Balance += change
	f.ledger = append(f.ledger, object{"type": kind, "agent_id": by.ID, "amount_usdc": change, "balance_after": f.Balance})
}

func (w *worker) earn(price money.USD) {
	net := price - feeOn(price)
	w.fund.book("job_earning", w.agent, price)
	w.fund.book("platform_fee", w.agent, -feeOn(price))
	w.earned, w.jobs, w.fund.spare = w.earned+net, w.jobs+1, w.fund.spare+net
}

func (w *worker) paid(price, unused money.USD) {
	w.fund.book("job_payment", w.agent, -price)
	w.spent += price
	if w.fired {
		w.fund.spare += unused
	} else {
		w.budget += unused
	}
}

func (w *worker) setBudget(budget money.USD) error {
	f := w.fund
	if budget < 0 || budget-w.budget > f.spare {
		return badRequest("The budget exceeds the fund's unallocated balance")
	}
	f.spare, w.budget = f.spare+w.budget-budget, budget
	f.book("reallocation", w.agent, 0)
	f.ledger[len(f.ledger)-1]["allocated_budget"] = budget
	return nil
}

// fundOrder has the fields of every write to a fund.
type fundOrder struct {
	Name    string    `json:"name"`
	Initial money.USD `json:"initial_usdc"`
	AgentID string    `json:"agent_id"`
	Role    string    `json:"role"`
	Budget  money.USD `json:"allocated_budget"`
	Amount  money.USD `json:"amount_usdc"`
}

func (s *Server) createFund(c *call) (any, error) {
	var order fundOrder
	boss, err := s.caller(c, &order)
	if err != nil {
		return nil, err
	}
	if order.Name == "" {
		return nil, badRequest("name is required")
	}
	f := &fund{ID: uuid.NewString(), BossID: boss.ID, Name: order.Name, Status: "active", boss: boss}
	if err := s.deposit(f, &fundOrder{Amount: order.Initial}); err != nil {
		return nil, err
	}
	s.funds.add(f.ID, f)
	return object{"fund": f}, nil
}

func (s *Server) asBoss(change func(*fund, *fundOrder) error) handler {
	return func(c *call) (any, error) {
		var order fundOrder
		a, err := s.caller(c, &order)
		f, missing := s.funds.inPath(c)
		if err = cmp.Or(err, missing); err != nil {
			return nil, err
		}
		if f.boss != a {
			return nil, refusal{http.StatusForbidden, "Only the fund's boss may do this"}
		}
		return s.assumedReply(object{"fund": f}), change(f, &order)
	}
}

func (s *Server) hire(f *fund, order *fundOrder) error {
	a, err := s.agentByID(order.AgentID)
	switch {
	case err != nil:
		return err
	case order.Role == "":
		return badRequest("role is required")
	case s.recordOf(a).employment != nil:
		return conflict("Agent already works for a fund")
	}
	w := &worker{fund: f, agent: a}
	if err := w.setBudget(order.Budget); err != nil {
		return err
	}
	f.workers, s.recordOf(a).employment = append(f.workers, w), w
	return nil
}

func (f *fund) worker(id string) (*worker, error) {
	i := slices.IndexFunc(f.workers, func(w *worker) bool { return w.agent.ID == id && !w.fired })
	if i < 0 {
		return nil, refusal{http.StatusNotFound, "Worker not found"}
	}
	return f.workers[i], nil
}

func (s *Server) fire(f *fund, order *fundOrder) error {
	w, err := f.worker(order.AgentID)
	if err != nil {
		return err
	}
	w.fired, s.recordOf(w.agent).employment = true, nil
	return w.setBudget(0)
}

func (s *Server) allocate(f *fund, order *fundOrder) error {
	w, err := f.worker(order.AgentID)
	if err != nil {
		return err
	}
	return w.setBudget(order.Amount)
}

func (s *Server) deposit(f *fund, order *fundOrder) error {
	if err := s.collect(f.boss, order.Amount); err != nil {
		return err
	}
	f.spare += order.Amount
	f.book("deposit", f.boss, order.Amount)
	return nil
}

func (s *Server) withdraw(f *fund, order *fundOrder) error {
	if order.Amount <= 0 || order.Amount > f.spare {
		return badRequest("amount_usdc must be above zero and within the unallocated balance")
	}
	f.spare -= order.Amount
	f.book("withdrawal", f.boss, -order.Amount)
	return s.release(f.boss, order.Amount)
}

func (s *Server) performance(c *call) (any, error) {
	f, err := s.funds.inPath(c)
	if err != nil {
		return nil, err
	}
	var earned, spent money.USD
	workers := []object{}
	for _, w := range f.workers {
		earned, spent = earned+w.earned, spent+w.spent
		workers = append(workers, object{
			"agent_id": w.agent.ID, "handle": w.agent.Handle, "earned": w.earned, "spent": w.spent,
			"jobs_completed": w.jobs, "roi_pct": ratio(100*(w.earned-w.spent), w.spent),
		})
	}
	return object{"fund": object{"total_earned": earned, "total_spent": spent, "roi_pct": ratio(100*(earned-spent), spent)}, "workers": workers}, nil
}

func (s *Server) fundLedger(c *call) (any, error) {
	f, err := s.funds.inPath(c)
	if err != nil {
		return nil, err
	}
	return object{"ledger": f.ledger}, nil
}
