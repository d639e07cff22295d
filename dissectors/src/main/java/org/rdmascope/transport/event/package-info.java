/** What the trackers say, in the same terms for every transport. */
package org.rdmascope.transport.event;
