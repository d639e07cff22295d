/** Storage sessions: the story of an initiator and a target across their connections, and why it was interrupted. */
package org.rdmascope.analysis.sessions;
