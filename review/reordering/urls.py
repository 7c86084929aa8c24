from django.urls import path

from review.reordering import api as endpoints
from review.reordering import views

pages = [
    path("reorder/", views.reorder, name="reorder"),
    path("reorder/section/<int:section_id>/", views.section_page, name="reorder-section"),
    path("reorder/<int:proposal_id>/", views.proposal, name="proposal"),
    path("reorder/<int:proposal_id>/section/<int:section_id>/", views.proposal, name="proposal-section"),
    path("reorder/<int:proposal_id>/apply/", views.apply, name="apply-proposal"),
    path("reorder/<int:proposal_id>/discard/", views.discard, name="discard-proposal"),
    path("reorder/<int:proposal_id>/order.<slug:kind>", views.export, name="export-proposal"),
]
api = [
    path("reorderings/", endpoints.Reorderings.as_view(), name="reorder"),
    path("reorderings/<int:proposal_id>/", endpoints.Proposal.as_view(), name="proposal"),
    path("reorderings/<int:proposal_id>/orders/", endpoints.Orders.as_view(), name="proposal-orders"),
    path("reorderings/<int:proposal_id>/apply/", endpoints.Apply.as_view(), name="apply-proposal"),
    path("reorderings/<int:proposal_id>/export/<slug:kind>/", endpoints.Export.as_view(), name="export-proposal"),
]
