// Package chat is a client for OpenAI-compatible servers, made for measuring:
// it times every piece of a streamed reply, counts its tokens, and takes no
// status code as proof of success. Its errors hold neither the API key nor
// the server's address, so they can be saved in a result.
package chat
