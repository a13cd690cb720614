// Without validatorUrl: null, Swagger UI would send the document's address to an outside validator.
SwaggerUIBundle({
  url: '/openapi.json',
  dom_id: '#reference',
  validatorUrl: null,
  defaultModelsExpandDepth: -1,
});
