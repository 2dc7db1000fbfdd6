// Package command runs a program of the owner's that makes a bot's decisions.
//
//	brain, err := command.New("python3 brain.py", &command.Options{Env: os.Environ()})
//	if err != nil {
//		return err
//	}
//	defer brain.Close()
//	answer, err := brain.Run(ctx, question)
//
// The command line is fixed when the command is made, and input goes only to standard
// input, so a stranger's text cannot become an argument. Time and output are limited.
// It is no sandbox: the program can read whatever its user can.
package command
