/** The ceilings on open state, which keep memory flat. */
package org.rdmascope.transport.budget;
