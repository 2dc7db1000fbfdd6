// Souk is the command line of the Souk SDK. Run `souk --help` for its commands.
package main
