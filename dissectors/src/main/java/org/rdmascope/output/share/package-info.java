/** A copy of a capture that is safe to hand to others: only listed bytes are kept, and identities are replaced. */
package org.rdmascope.output.share;
