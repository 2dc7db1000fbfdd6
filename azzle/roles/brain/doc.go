// Package brain makes a role's decisions out of the owner's commands and task files,
// so that a bot can be written in any language.
//
//	work, err := command.New("python3 work.py", &command.Options{Env: os.Environ()})
//	if err != nil {
//		return err
//	}
//	defer work.Close()
//	funcs.Work = brain.Work(work)
//
// A command reads one JSON object on standard input, prints its answer, and exits with status 0.
// Any other ending, and any answer that is not exactly as expected, is no answer: the role asks
// again while there is time. docs/commands.md gives the formats.
package brain
