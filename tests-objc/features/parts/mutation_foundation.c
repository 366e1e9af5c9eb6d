int mutations_seen;

void objc_enumerationMutation(void *collection) { mutations_seen += collection != 0; }
