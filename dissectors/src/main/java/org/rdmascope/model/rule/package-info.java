/** Every kind of finding: its id, what it needs from a capture, and its text for people. */
package org.rdmascope.model.rule;
