require('./check.cjs')(require('tokenize-router').tokenizeRouter, JSON.parse(process.argv[2]));
