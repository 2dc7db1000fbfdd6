// Package pb holds XMTP's protobuf messages and the paths of its gRPC methods.
//
// Only field numbers and wire types reach the wire, so the names are this module's
// own, and a program may also link XMTP's generated types without a clash.
package pb
