// Package pledge takes through the gate the requests that commit money without
// sending a transfer, such as posting a job.
package pledge
