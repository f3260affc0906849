"""One hidden layer can follow any continuous function, and give any Boolean one."""
