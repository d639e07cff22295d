/** A connection's conversation, kept on disk and read a page at a time. */
package org.rdmascope.browse.follow;
